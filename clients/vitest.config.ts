import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "pokerdice-sdk": new URL("sdk/src/index.ts", import.meta.url).pathname } },
  test: { include: ["*/test/*.test.ts"] },
});
