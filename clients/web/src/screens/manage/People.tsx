/** What an organiser can do about entrants, and about other organisers. */
import type { Schemas } from "pokerdice-sdk";
import { client, me } from "../../state/service";
import { Form, Text, useDraft } from "../../ui/fields";
import { ask } from "../../ui/Question";
import { nameOf } from "../../words/names";
import { t } from "../../words/t";
import type { Cup } from "../tournament/ctrl";
import { Entrants } from "../tournament/Entrants";

const ORGANISER = "/v1/tournaments/{tournament_id}/organisers/{player_id}";

export function People(state: Cup) {
  const { cup, params, act } = state;
  const buttons = ({ player_id, status }: Schemas["EntrantView"], name: string) => {
    const button = (
      label: "cup.remove" | "manage.reinstate",
      route: "disqualify" | "reinstate",
      consequence: string,
    ) => {
      const press = async () => {
        const reason = await ask({ action: t(label), consequence, text: t("cup.give_reason") });
        if (reason)
          await act(() =>
            client.send("post", `/v1/tournaments/{tournament_id}/${route}`, params, {
              player_id,
              reason,
            }),
          );
      };
      return (
        <button aria-label={`${t(label)}: ${name}`} onClick={press}>
          {t(label)}
        </button>
      );
    };
    if (status === "withdrawn")
      return button("manage.reinstate", "reinstate", t("manage.reinstate.means", { name }));
    const consequence = t(cup.status === "playing" ? "cup.remove.playing" : "cup.remove.means", {
      name,
    });
    return status !== "disqualified" && button("cup.remove", "disqualify", consequence);
  };
  return <Entrants {...state} buttons={buttons} />;
}

export function Organisers({ cup, params, act }: Cup) {
  const [draft, field] = useDraft({ link: "" });
  const isOwner = cup.organiser_id === me.value;
  const add = () => {
    const player_id = draft.link.trim().split("/").at(-1)!;
    return act(
      () => client.send("put", ORGANISER, { ...params, player_id }, {}),
      () => field("link").set(""),
    );
  };
  const handOver = async (player_id: string, name: string) => {
    if (
      await ask({
        action: t("manage.hand_over"),
        consequence: t("manage.hand_over.means", { name }),
      })
    ) {
      await act(() => client.send("put", ORGANISER, { ...params, player_id }, { owner: true }));
    }
  };
  const remove = async (player_id: string, name: string) => {
    if (
      await ask({ action: t("cup.remove"), consequence: t("manage.remove_organiser", { name }) })
    ) {
      await act(() => client.send("delete", ORGANISER, { ...params, player_id }));
    }
  };
  return (
    <>
      <ul class="rows">
        {cup.organisers.map(({ player_id, is_owner }) => {
          const name = nameOf(player_id, cup.names);
          return (
            <li key={player_id}>
              <div>
                <strong class="grow">
                  {name} {is_owner && <small>{t("cup.owner")}</small>}
                </strong>
                {isOwner && !is_owner && (
                  <button onClick={() => handOver(player_id, name)}>{t("manage.hand_over")}</button>
                )}
                {!is_owner && (isOwner || player_id === me.value) && (
                  <button onClick={() => remove(player_id, name)}>{t("cup.remove")}</button>
                )}
              </div>
            </li>
          );
        })}
      </ul>
      {isOwner && (
        <Form onSubmit={add}>
          <Text label={t("manage.player_link")} most={400} {...field("link")} />
          <button>{t("manage.add_organiser")}</button>
        </Form>
      )}
    </>
  );
}
