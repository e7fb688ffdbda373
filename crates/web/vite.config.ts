import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { manual } from "./scripts/manual.ts";

/** The browser itself then refuses any outside request, and any script but ours. */
const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' blob: data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const policy: Plugin = {
  name: "policy",
  apply: "build",
  transformIndexHtml: () => [{ tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY } }],
};

/** Vite lists the licences of the code that it bundles, but not those of the typefaces. */
const typefaces: Plugin = {
  name: "typefaces",
  generateBundle() {
    const licenceOf = (name: string) =>
      readFileSync(new URL(`node_modules/@fontsource-variable/${name}/LICENSE`, import.meta.url), "utf8");
    this.emitFile({
      type: "asset",
      fileName: "typefaces.txt",
      source: ["inter", "jetbrains-mono"].map(licenceOf).join("\n\n"),
    });
  },
};

const offline = VitePWA({
  injectRegister: false,
  manifest: {
    name: "Coldroll",
    short_name: "Coldroll",
    description: "Dice odds, best play, random tables and tabletop games",
    theme_color: "#0e1420",
    background_color: "#0e1420",
    icons: [
      { src: "icon.svg", sizes: "any", type: "image/svg+xml" },
      { src: "icon.png", sizes: "512x512", type: "image/png", purpose: "any maskable" },
    ],
  },
  workbox: {
    globPatterns: ["**/*.{html,js,css,wasm,woff2,svg}"],
    maximumFileSizeToCacheInBytes: 32 << 20,
    clientsClaim: true,
  },
});

export default defineConfig({
  root: "app",
  base: "./",
  plugins: [manual, policy, typefaces, offline],
  worker: { format: "es" },
  server: { fs: { allow: ["../../.."] } },
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    license: { fileName: "licences.md" },
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 800,
  },
});
