// What the .tf files of a Terraform folder hold, beside the values in its .tfvars files.
import type { Place, Source, Variable } from "../source";

/** A `variable` block. Its value is the default, which is FILL_IN if Terraform would ask for one. */
export interface Declaration extends Variable {
  sensitive: boolean;
  nullable: boolean;
}

export interface ModuleCall extends Place {
  label: string;
  arguments: Variable[];
}

/** In the locals, the arguments and the regions, an expression is a text such as `${var.name}`. */
export interface Configuration {
  declarations: Declaration[];
  locals: Variable[];
  calls: ModuleCall[];
  /** The region of each provider of AWS, under the name by which a call picks it: `aws` or `aws.ALIAS`. */
  regions: Variable[];
}

export interface TerraformSource extends Source {
  configuration?: Configuration;
}

export const TERRAFORMS_OWN = "It is Terraform's own, and no variable.";
