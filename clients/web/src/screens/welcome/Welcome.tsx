import { Refused } from "pokerdice-sdk";
import { useAction } from "../../state/action";
import { useRead } from "../../state/read";
import { client } from "../../state/service";
import { Die } from "../../ui/Dice";
import { Form, Text, useDraft } from "../../ui/fields";
import { Loading } from "../../ui/Screen";
import { t } from "../../words/t";
import { LanguageChoice } from "../you/Preferences";

export function Welcome() {
  return (
    <main class="welcome">
      <div class="dice">
        {[2, 3, 4, 5, 6].map((face) => (
          <Die key={face} face={face} game="poker_dice" />
        ))}
      </div>
      <h1>{t("app")}</h1>
      <p>{t("welcome.pitch")}</p>
      <SignIn />
      <LanguageChoice />
    </main>
  );
}

export function SignIn({ why }: { why?: string }) {
  const [draft, field] = useDraft({ name: "" });
  const [run, isBusy] = useAction();
  const config = useRead("config", () => client.config(), { isFinal: () => true }).data;
  return (
    <section class="card">
      {why && <p>{why}</p>}
      {config?.guests === false ? (
        <p>{t("error.guests_disabled")}</p>
      ) : (
        <Form onSubmit={() => run(() => client.signIn(draft.name))}>
          <Text label={t("you.name")} most={32} {...field("name")} />
          <button class="primary" aria-disabled={isBusy}>
            {t("welcome.play")}
          </button>
        </Form>
      )}
    </section>
  );
}

/** In place of a match or a tournament that has not been read, or that takes an account. */
export function NotYet({ error }: { error: unknown }) {
  const needsAccount = error instanceof Refused && error.code === "public_reads_disabled";
  return needsAccount ? <Welcome /> : <Loading error={error} />;
}
