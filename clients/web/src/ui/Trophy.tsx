import { Mark } from "./Mark";

const CONFETTI = 18;

/** A cup with its winner's mark. They alone get the confetti. */
export function Trophy({
  winner,
  isOwn,
  among,
}: {
  winner: string;
  isOwn: boolean;
  among?: string[];
}) {
  return (
    <span class="trophy" aria-hidden="true">
      <svg viewBox="0 0 64 64">
        <path class="handles" d="M16 12H5c0 13 6 18 15 19M48 12h11c0 13-6 18-15 19" />
        <path d="M14 4h36v18c0 11-6 18-14 20v8h6q4 1 4 5v5H18v-5q0-4 4-5h6v-8c-8-2-14-9-14-20z" />
        <circle cx="32" cy="21" r="12" />
      </svg>
      <Mark id={winner} among={among} />
      {isOwn && Array.from({ length: CONFETTI }, (_, at) => <i key={at} style={{ "--at": at }} />)}
    </span>
  );
}
