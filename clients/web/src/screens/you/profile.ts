import { useRead } from "../../state/read";
import { client } from "../../state/service";

export function useProfile() {
  return useRead("me", () => client.get("/v1/me", {}), { keep: true, isFinal: () => true });
}
