/** The frame of every screen: its header, the offline mark, and the tabs or its own buttons. */
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { goBack, place, restoreScroll } from "../device/router";
import { isRefusedForGood, type Read } from "../state/read";
import { isOnline, wasSignedOut } from "../state/service";
import { explain } from "../words/errors";
import { t } from "../words/t";
import { Icon, IconButton } from "./Icon";
import { pageTitle } from "./page";
import { Waiting } from "./Loaded";

interface Props {
  title: string;
  subtitle?: ComponentChildren;
  /** Where Back leads when this is the first screen. Without it, the tabs show. */
  back?: string;
  /** The classes of a screen with a layout of its own. */
  look?: string;
  tools?: ComponentChildren;
  /** Stays at the bottom, in reach of a thumb. */
  bar?: ComponentChildren;
  /** Stands beside the screen's own content, on a wide screen. */
  beside?: ComponentChildren;
  children?: ComponentChildren;
}

const TABS = [
  ["", "dice", "tab.play"],
  ["tournaments", "cup", "tab.tournaments"],
  ["me", "person", "tab.you"],
] as const;

export function Screen({ title, subtitle, back, look, tools, bar, beside, children }: Props) {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    restoreScroll();
    heading.current?.focus({ preventScroll: true });
  }, []);
  useLayoutEffect(() => {
    pageTitle.value = title;
    return () => void (pageTitle.value = "");
  }, [title]);
  return (
    <>
      <header>
        <div class="heading">
          {back !== undefined && (
            <IconButton icon="back" label={t("back")} onClick={() => goBack(back)} />
          )}
          <div class="grow">
            <h1 ref={heading} tabIndex={-1}>
              {title}
            </h1>
            {subtitle && <p>{subtitle}</p>}
          </div>
          {tools}
        </div>
        <p class="offline" role="status">
          {isOnline.value ? wasSignedOut.value && t("error.signed_out") : t("offline")}
        </p>
      </header>
      <main class={look}>{children}</main>
      {bar && <footer>{bar}</footer>}
      {beside && <aside class="stack">{beside}</aside>}
      {back === undefined && (
        <nav aria-label={t("tab.all")}>
          {TABS.map(([path, icon, label]) => (
            <a
              key={path}
              href={`#/${path}`}
              aria-current={place.value === path ? "page" : undefined}
            >
              <Icon name={icon} />
              {t(label)}
            </a>
          ))}
        </nav>
      )}
    </>
  );
}

/** For a link that leads nowhere. */
export function Lost({ reason = t("lost.link") }: { reason?: string }) {
  return (
    <Screen title={t("app")} back="">
      <section class="card">
        <h2>{t("lost.title")}</h2>
        <p>{reason}</p>
        <a class="button primary" href="#/">
          {t("lost.home")}
        </a>
      </section>
    </Screen>
  );
}

/** In place of a screen whose first read has not come. */
export function Loading({ read }: { read: Read<unknown> }) {
  const { error } = read;
  if (isRefusedForGood(error)) {
    const isUnknown = [400, 404, 422].includes(error.status);
    return <Lost reason={isUnknown ? undefined : explain(error)} />;
  }
  return (
    <Screen title={t("app")} back="">
      <Waiting read={read} />
    </Screen>
  );
}
