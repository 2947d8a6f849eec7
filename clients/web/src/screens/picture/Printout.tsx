/** The button that prints, and all of the picture for as long as printing takes. */
import { useSignal } from "@preact/signals";
import type { Tournament } from "pokerdice-sdk";
import { useEffect } from "preact/hooks";
import { Act } from "../../ui/Act";
import { t } from "../../words/t";
import { CrossTable, Legend } from "./CrossTable";
import { GAP, WIDEST } from "./measures";
import { readSheets } from "./sheets";
import { Tree } from "./Tree";

// In ems of the smallest font that is printed.
const WIDTH = 63;

export function Printout({ cup }: { cup: Tournament }) {
  const sheets = useSignal<Awaited<ReturnType<typeof readSheets>> | null>(null);
  useEffect(() => {
    if (!sheets.value) return;
    addEventListener("afterprint", () => (sheets.value = null), { once: true });
    print();
  }, [sheets.value]);
  const { trees = [], tables = [] } = sheets.value ?? {};
  return (
    <>
      <Act does={async () => (sheets.value = await readSheets(cup))}>{t("cup.print")}</Act>
      <div class="printout">
        {!sheets.value && t("picture.print_all")}
        {trees.map(({ tree, rows }, at) => (
          <div key={at} class="sheet">
            <Tree tree={tree} rows={rows} column={Math.min((WIDTH + GAP) / tree.columns, WIDEST)} />
          </div>
        ))}
        {tables.length > 0 && <Legend tables={tables.map((each) => each.table)} />}
        {tables.map((sheet, at) => (
          <CrossTable key={at} {...sheet} />
        ))}
      </div>
    </>
  );
}
