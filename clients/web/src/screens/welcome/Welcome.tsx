import { Refused } from "pokerdice-sdk";
import { useConfig } from "../../state/config";
import { hostedFailure, leaveForHostedPage } from "../../state/hosted";
import { rememberPlace } from "../../state/intent";
import type { Read } from "../../state/read";
import { me, wasSignedOut } from "../../state/service";
import { Act, Fault, Form } from "../../ui/Act";
import { Die } from "../../ui/Dice";
import { Text, useDraft } from "../../ui/fields";
import { Loading, Screen } from "../../ui/Screen";
import { t } from "../../words/t";
import { MailMeACode } from "../you/Email";
import { LanguageChoice } from "../you/Preferences";
import { giveName, signInWithCode } from "./ctrl";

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
      <SignIn why={wasSignedOut.value ? t("welcome.signed_out") : undefined} />
      <LanguageChoice />
    </main>
  );
}

interface SignInProps {
  why?: string;
  /** The label of a button that also joins what is on the screen. */
  joins?: string;
  /** Where a new player could do nothing. */
  onlyReturning?: boolean;
}

export function SignIn({ why, joins, onlyReturning }: SignInProps) {
  const [draft, field] = useDraft({ name: "" });
  const config = useConfig().data;
  const takesName = config?.guests !== false || me.value;
  return (
    <section class="card">
      {why && <p>{why}</p>}
      {takesName && !onlyReturning && (
        <Form onSubmit={() => giveName(draft.name, Boolean(joins))}>
          <Text label={t("you.name")} most={32} {...field("name")} />
          <button class="primary">{joins ?? t("welcome.play")}</button>
        </Form>
      )}
      {!me.value && takesName && (
        <a class="plain" href="#/link" onClick={rememberPlace}>
          {t("welcome.back")}
        </a>
      )}
      {!me.value && config?.hosted_sign_in_url && (
        <Act does={leaveForHostedPage}>{t("welcome.hosted")}</Act>
      )}
      {!me.value && <Fault error={hostedFailure.value} />}
      {!takesName && !config?.hosted_sign_in_url && <p>{t("error.guests_disabled")}</p>}
    </section>
  );
}

/** A link never signs in by itself, or anyone could send one that swaps a player's account. */
export function SignInWithCode({ code }: { code: string }) {
  const [draft, field] = useDraft({ code });
  return (
    <Screen title={t("code.title")} back="">
      <Form onSubmit={() => signInWithCode(draft.code)}>
        <p>{t(code ? "code.filled_in" : "code.where")}</p>
        <Text label={t("code")} most={200} {...field("code")} />
        <button class="primary">{t("code.use")}</button>
      </Form>
      {!code && <MailMeACode />}
    </Screen>
  );
}

/** In place of a match or a tournament that has not been read, or that takes an account. */
export function NotYet({ read }: { read: Read<unknown> }) {
  const needsAccount = read.error instanceof Refused && read.error.code === "public_reads_disabled";
  return needsAccount ? <Welcome /> : <Loading read={read} />;
}
