/** Looks a route's types up in the OpenAPI document, and fills its address in. */
import type { paths } from "./schema.js";

export type Method = "get" | "post" | "put" | "patch" | "delete";
export type Route<M extends Method> = {
  [P in keyof paths]: paths[P] extends Record<M, object> ? P : never;
}[keyof paths];

type Operation<M extends Method, P extends keyof paths> = paths[P][M];
type OrNone<T> = [NonNullable<T>] extends [never] ? unknown : NonNullable<T>;
type Json<T> = T extends { content: { "application/json": infer Value } } ? Value : undefined;

/** Those of the path and those of the query, in one object. */
export type Params<M extends Method, P extends keyof paths> =
  Operation<M, P> extends { parameters: { path?: infer Path; query?: infer Query } }
    ? OrNone<Path> & OrNone<Query>
    : never;

export type Body<M extends Method, P extends keyof paths> =
  Operation<M, P> extends { requestBody?: { content: infer Types } }
    ? "application/octet-stream" extends keyof Types
      ? Uint8Array
      : Types[keyof Types]
    : never;

export type Result<M extends Method, P extends keyof paths> =
  Operation<M, P> extends { responses: infer All } ? Json<All[keyof All & (200 | 201)]> : never;

export type Item<P extends Route<"get">> =
  Result<"get", P> extends { items: (infer Each)[] } ? Each : never;

export function address(route: string, params: unknown): string {
  const left = new Map(Object.entries((params ?? {}) as Record<string, string | undefined>));
  const path = route.slice(1).replace(/\{(\w+)\}/g, (_, name: string) => {
    const value = encodeURIComponent(left.get(name) ?? "");
    left.delete(name);
    return value;
  });
  const query = [...left].flatMap(([name, value]) =>
    value == null ? [] : `${name}=${encodeURIComponent(value)}`,
  );
  return query.length ? `${path}?${query.join("&")}` : path;
}
