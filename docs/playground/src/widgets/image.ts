/** In an `<img>`, a picture can run no script and load nothing, whatever text it holds. */
export function imageUrl(svg: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}
