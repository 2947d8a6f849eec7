import { Refused, Unreachable } from "pokerdice-sdk";
import { isKey, t } from "./t";

/** By its `code`, and for an invalid request by its `field`. */
export function explain(error: unknown): string {
  if (error instanceof Unreachable) return t("error.unreachable");
  if (error instanceof DOMException) return t("error.push");
  if (!(error instanceof Refused)) return t("error.internal_error");
  const keys = [`error.${error.code}.${error.field}`, `error.${error.code}`];
  const key = keys.find(isKey);
  if (key) return t(key, { detail: error.message });
  return error.code ? error.message : t("error.unavailable");
}
