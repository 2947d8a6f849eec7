/** Reads the whole of a picture, and cuts it into parts that fit a sheet of A4 at a legible size. */
import type { Names, Schemas, Tournament } from "pokerdice-sdk";
import { client } from "../../state/service";
import { pitchOf, wholeBranches, type TreeView } from "./measures";
import { CUP, hasTables, knockoutOf } from "./parts";

const [STAGES, CELLS, MOST_ROWS_READ] = [3, 12, 64];
// In ems of the smallest font that is printed.
const HEIGHT = 80;

interface TreeSheet {
  tree: TreeView;
  rows: number;
}

interface TableSheet {
  table: Schemas["CrossTable"];
  names: Names;
  columns: number[];
}

export async function readSheets(cup: Tournament) {
  return { trees: await treeSheets(cup), tables: hasTables(cup) ? await tableSheets(cup) : [] };
}

function chunks<T>(all: T[], size: number): T[][] {
  const count = Math.ceil(all.length / size);
  return Array.from({ length: count }, (_, at) => all.slice(at * size, (at + 1) * size));
}

async function treeSheets(cup: Tournament): Promise<TreeSheet[]> {
  const rows = wholeBranches(HEIGHT / pitchOf(cup.table_size));
  const sheets: TreeSheet[] = [];
  for (const bracket of ["main", "losers"] as const) {
    const own = knockoutOf(cup).filter((x) => (x.bracket === "losers") === (bracket === "losers"));
    for (const stages of chunks([...new Set(own.map((each) => each.stage))], STAGES)) {
      const part = { bracket, stage: stages[0], last_stage: stages.at(-1), rows: MOST_ROWS_READ };
      let tree: TreeView | undefined;
      for (let top = 0; top < (tree?.rows ?? 1); top += rows) {
        if (top % MOST_ROWS_READ === 0)
          tree = await client.get(`${CUP}/tree`, { tournament_id: cup.id, ...part, top });
        sheets.push({ tree: rowsOf(tree!, top, rows), rows });
      }
    }
  }
  return sheets.filter(({ tree }) => tree.items.length);
}

function rowsOf(tree: TreeView, top: number, rows: number): TreeView {
  const isIn = ({ row }: { row: number }) => top <= row && row < top + rows;
  const items = tree.items.filter(isIn);
  const headings = tree.headings.filter(({ stage, stage_name }) =>
    items.some((each) => each.stage === stage && each.stage_name === stage_name),
  );
  return {
    ...tree,
    top,
    items,
    headings,
    undrawn: tree.undrawn && isIn(tree.undrawn) ? tree.undrawn : null,
  };
}

async function tableSheets({ id }: Tournament): Promise<TableSheet[]> {
  const [tables, names] = [new Map<number | null, Schemas["CrossTable"]>(), {}];
  for (let [page, pages] = [1, 1]; page <= pages; page++) {
    const read = await client.get(`${CUP}/crosstable`, {
      tournament_id: id,
      page,
      size: MOST_ROWS_READ,
    });
    for (const table of read.tables) {
      const rows = [...(tables.get(table.group)?.rows ?? []), ...table.rows];
      tables.set(table.group, { ...table, rows });
    }
    Object.assign(names, read.names);
    pages = read.pages;
  }
  return [...tables.values()].flatMap((table) =>
    chunks([...table.rows[0]!.cells.keys()], CELLS).map((columns) => ({ table, names, columns })),
  );
}
