import { language } from "./t";

export function percent(share: number): string {
  return share.toLocaleString(language.value, { style: "percent", maximumFractionDigits: 1 });
}

export function signed(value: number): string {
  const digits = { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  return value.toLocaleString(language.value, { ...digits, signDisplay: "exceptZero" });
}
