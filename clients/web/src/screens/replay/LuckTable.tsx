import { signed } from "../../words/numbers";
import { t } from "../../words/t";

export function LuckTable({ rows }: { rows: { name: string; luck: number; skill: number }[] }) {
  return (
    <>
      <table>
        <thead>
          <tr>
            <th>{t("player")}</th>
            <th>{t("review.luck")}</th>
            <th>{t("review.given_away")}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, luck, skill }, at) => (
            <tr key={at}>
              <th scope="row">{name}</th>
              <td>{signed(luck)}</td>
              <td>{signed(skill)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="note">{t("review.units")}</p>
    </>
  );
}
