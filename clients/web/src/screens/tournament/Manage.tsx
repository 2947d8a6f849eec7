/** The organiser's controls. */
import { client } from "../../state/service";
import { Count, Form, Moment, Text, useDraft } from "../../ui/fields";
import { ask } from "../../ui/Question";
import { toast } from "../../ui/Toast";
import { t } from "../../words/t";
import { MOST_ENTRANTS } from "../tournaments/SettingsFields";
import type { Cup } from "./ctrl";
import { Entrants } from "./Entrants";

export function Manage(state: Cup) {
  const { cup, params, act } = state;
  const cancel = async () => {
    if (await ask({ action: t("cup.cancel"), consequence: t("cup.cancel.means") })) {
      await act(() => client.send("post", "/v1/tournaments/{tournament_id}/cancel", params, {}));
    }
  };
  return (
    <>
      {cup.actions.includes("edit") && <Edit {...state} />}
      <h2>{t("cup.tab.entrants")}</h2>
      <Entrants {...state} />
      <button class="danger" onClick={cancel}>
        {t("cup.cancel")}
      </button>
    </>
  );
}

function Edit({ cup, params, act }: Cup) {
  const [draft, field] = useDraft<{
    name: string;
    starts_at: string | null;
    capacity: number | null;
  }>({
    name: cup.name,
    starts_at: cup.starts_at,
    capacity: cup.capacity,
  });
  const save = () =>
    act(
      () => client.send("patch", "/v1/tournaments/{tournament_id}", params, draft),
      () => toast(t("saved"), { passing: true }),
    );
  return (
    <Form onSubmit={save}>
      <Text label={t("cup.name")} most={100} {...field("name")} />
      <Count
        label={t("cup.capacity")}
        min={2}
        max={MOST_ENTRANTS[cup.format]}
        {...field("capacity")}
      />
      <Moment label={t("cup.starts_at")} {...field("starts_at")} />
      <button>{t("save")}</button>
    </Form>
  );
}
