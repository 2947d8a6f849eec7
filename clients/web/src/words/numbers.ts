import { language } from "./t";

export function percent(share: number): string {
  return share.toLocaleString(language.value, { style: "percent", maximumFractionDigits: 1 });
}

export function signed(value: number, places = 2): string {
  const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
  return value.toLocaleString(language.value, { ...digits, signDisplay: "exceptZero" });
}

export function decimal(value: number, fewest = 0): string {
  return value.toLocaleString(language.value, {
    minimumFractionDigits: fewest,
    maximumFractionDigits: Math.max(fewest, 1),
  });
}

/** With a point or a comma. NaN if it is none, or has three decimals, which may mean thousands. */
export function numberIn(typed: string, hasFractions: boolean): number | null {
  const text = typed.normalize("NFKC").replace(/\s/g, "");
  if (!text) return null;
  const form = hasFractions ? /^\d*[.,]?\d{0,2}$/ : /^\d+$/;
  return form.test(text) ? Number(text.replace(",", ".")) : NaN;
}

export const typeable = (value: number) =>
  Number.isNaN(value) ? "" : value.toLocaleString(language.value, { useGrouping: false });
