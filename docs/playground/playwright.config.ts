import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const PORT = 4179;

export default defineConfig({
  projects: [
    { name: "tests", testDir: "tests" },
    { name: "figures", testDir: "bench" },
  ],
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  // These only end a test that hangs. None is a claim about speed.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  reporter: "dot",
  use: {
    // A folder, as on most hosts of static sites.
    baseURL: `http://localhost:${PORT}/playground/`,
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
  webServer: {
    command: `vite preview --port ${PORT} --strictPort --base /playground/`,
    port: PORT,
  },
});
