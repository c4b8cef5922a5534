import * as pulumi from "@pulumi/pulumi";

/** Changes the inputs or options of a component's children, by the kind of child. */
export type Transforms<Kind extends string> = Partial<Record<Kind, pulumi.ResourceTransformation>>;

/** The options for one child. `guards` are merged in after the user's transform, which so cannot drop them. */
export type ChildOptions<Kind extends string> = (
  kind: Kind,
  guards?: pulumi.CustomResourceOptions,
) => pulumi.CustomResourceOptions;

export function childOptions<Kind extends string>(
  parent: pulumi.Resource,
  transforms: Transforms<Kind> = {},
): ChildOptions<Kind> {
  return (kind, guards = {}) => {
    const guard: pulumi.ResourceTransformation = ({ props, opts }) => ({
      props,
      opts: pulumi.mergeOptions(opts, guards),
    });
    const transform = transforms[kind];
    return { parent, transformations: transform ? [transform, guard] : [guard] };
  };
}
