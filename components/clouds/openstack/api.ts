// Read-only calls for what the provider cannot list: flavors, volume types, quotas. The provider logs in for them.
import * as openstack from "@pulumi/openstack";
import type * as pulumi from "@pulumi/pulumi";
import { fetch, type Dispatcher, type Headers } from "undici";
import { allPages, SERVICES, withVersion, type Page, type Service } from "../../../io/clouds/openstack/services";
import { apiAgent } from "../../../io/http-agent";
import { Refusal } from "../../refusal";
import { connectionSettings } from "./connection";

const TIMEOUT_MS = 60_000;

export class Api {
  private readonly firstCalls = new Map<Service, Promise<unknown>>();

  private constructor(
    readonly scope: openstack.identity.GetAuthScopeResult,
    readonly endpointType: string,
    private readonly dispatcher: Dispatcher,
  ) {}

  static async logIn(opts: pulumi.InvokeOptions): Promise<Api> {
    const { endpointType, tls } = await connectionSettings(opts);
    const scope = await openstack.identity
      .getAuthScope({ name: "shiftyard", setTokenId: true }, opts)
      .catch((error: Error) => {
        throw new Refusal(
          `Cannot log in to OpenStack. Check OS_CLOUD and clouds.yaml, or the OS_* variables.\n${error.message}`,
        );
      });
    return new Api(scope, endpointType, apiAgent(tls));
  }

  get projectId(): string {
    return this.scope.projectId;
  }

  /** A cloud with one region need not be told it. */
  get region(): string {
    return this.endpointOf("compute")?.region ?? "";
  }

  get isAdmin(): boolean {
    return this.scope.roles.some(({ roleName }) => roleName === "admin");
  }

  has(service: Service): boolean {
    return this.urlOf(service) !== undefined;
  }

  /** The type under which the catalogue has the service, or the first of them. */
  typeOf(service: Service): string | undefined {
    return SERVICES[service].types.find((type) => this.scope.serviceCatalogs.some((entry) => entry.type === type));
  }

  /** The value under `key` in the answer. Undefined if there is no such thing, or the project may not see it. */
  async find<T>(service: Service, path: string, key?: string): Promise<T | undefined> {
    const url = this.urlOf(service);
    if (!url) throw new Refusal(`OpenStack's catalogue has no ${this.endpointType} ${service} service in this region.`);
    const found = await this.afterFirstCall(service, () => this.call(url + path));
    const answer = found && (JSON.parse(found.text) as Record<string, T>);
    return key ? answer?.[key] : (answer as T | undefined);
  }

  /** Undefined where `find` would be. */
  async call(url: string, method: "GET" | "HEAD" = "GET"): Promise<{ text: string; headers: Headers } | undefined> {
    try {
      const headers = { "x-auth-token": this.scope.tokenId, accept: "application/json" };
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      const response = await fetch(url, { method, headers, signal, dispatcher: this.dispatcher });
      const text = await response.text();
      if (response.status === 403 || response.status === 404) return undefined;
      if (!response.ok) throw new Error(`status ${response.status}: ${text.slice(0, 300)}`);
      return { text, headers: response.headers };
    } catch (error) {
      const { message } = ((error as Error).cause ?? error) as Error;
      throw new Refusal(`OpenStack did not answer ${url}: ${message}\nNothing was changed.`);
    }
  }

  list<T>(service: Service, path: string, key: string): Promise<T[]> {
    return allPages((page) => this.find<Page>(service, page), path, key);
  }

  urlOf(service: Service): string | undefined {
    const url = this.endpointOf(service)?.url.replace(/\/+$/, "");
    return url && withVersion(service, url);
  }

  /** A service has Keystone validate a token until it has the answer in its cache, and that takes longer than a call. */
  private async afterFirstCall<T>(service: Service, call: () => Promise<T>): Promise<T> {
    const first = this.firstCalls.get(service);
    if (first) return first.then(call);
    const answer = call();
    this.firstCalls.set(service, answer);
    return answer;
  }

  private endpointOf(service: Service): { url: string; region: string } | undefined {
    const { serviceCatalogs, region } = this.scope;
    return serviceCatalogs
      .filter(({ type }) => SERVICES[service].types.includes(type))
      .flatMap(({ endpoints }) => endpoints)
      .find((one) => one.interface === this.endpointType && (!region || [one.region, one.regionId].includes(region)));
  }
}
