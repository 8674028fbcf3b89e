import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { manual } from './scripts/manual.ts';

// Plotly and KaTeX set inline styles, and PNG exports and QR codes are data: images.
const POLICY = [
  "default-src 'self'",
  "worker-src 'self' blob:",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** Lets the built page reach no origin but its own. The dev server needs inline scripts. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    {
      tag: 'meta',
      attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY },
      injectTo: 'head-prepend',
    },
  ],
};

export default defineConfig({
  base: './',
  define: { global: 'globalThis' },
  build: {
    outDir: 'dist/page',
    target: ['chrome111', 'firefox115', 'safari16.4'],
    // Vite never retries a style sheet that failed to load.
    cssCodeSplit: false,
    assetsInlineLimit: 0,
    license: { fileName: 'licences.md' },
    chunkSizeWarningLimit: 1500,
    reportCompressedSize: false,
  },
  // The reader loads its schema lazily for the command line's sake, and a worker has it anyway.
  worker: { format: 'es', rolldownOptions: { checks: { ineffectiveDynamicImport: false } } },
  plugins: [
    react(),
    contentSecurityPolicy,
    manual,
    // A new version waits until every tab of the old one has closed, so no page is ever reloaded.
    VitePWA({
      injectRegister: 'script-defer',
      workbox: {
        globPatterns: ['**/*.{html,js,css,svg,woff2}'],
        clientsClaim: true,
        // Other pages in the playground's folder are not ours to answer.
        navigateFallback: null,
        ignoreURLParametersMatching: [/./],
      },
      manifest: {
        name: 'BKT Playground',
        short_name: 'BKT',
        theme_color: '#3a43c0',
        icons: [{ src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' }],
      },
    }),
  ],
});
