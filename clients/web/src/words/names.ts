import type { Names } from "pokerdice-sdk";
import { t } from "./t";

const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;

export function nameOf(id: string | null | undefined, names: Names): string {
  if (id?.startsWith("bot:")) return t("name.bot", { number: id.slice(4) });
  const name = names[id ?? ""] ?? t("name.deleted");
  // Unless it is isolated, such a name reorders the words around it.
  return RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name;
}
