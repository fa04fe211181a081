import { defineConfig } from "vite";

export default defineConfig({
  // The site may be served from any folder.
  base: "./",
  worker: { format: "es" },
  build: { license: { fileName: "licenses.md" } },
});
