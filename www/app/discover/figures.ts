// Frames side by side as one PNG. Markdown viewers and Jupyter show an inline PNG, and refuse an inline SVG.

export interface Captioned {
  caption: string;
  svg: string;
}

const PER_ROW = 4;
const [SIDE, GAP, CAPTION] = [200, 12, 24];

async function load({ svg }: Captioned): Promise<HTMLImageElement> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  return image;
}

/** The PNG in base64. The frames are all of one size. */
export async function strip(frames: Captioned[]): Promise<string> {
  const images = await Promise.all(frames.map(load));
  const scale = SIDE / Math.max(images[0].width, images[0].height);
  const [width, height] = [Math.ceil(images[0].width * scale), Math.ceil(images[0].height * scale)];
  const [across, down] = [SIDE + GAP, height + CAPTION + GAP];
  const canvas = document.createElement("canvas");
  canvas.width = Math.min(frames.length, PER_ROW) * across + GAP;
  canvas.height = Math.ceil(frames.length / PER_ROW) * down;
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = "#1c1e22";
  pen.font = "14px system-ui, sans-serif";
  pen.textAlign = "center";
  for (const [index, image] of images.entries()) {
    const [middle, top] = [GAP + (index % PER_ROW) * across + SIDE / 2, Math.floor(index / PER_ROW) * down + CAPTION];
    pen.fillText(frames[index].caption, middle, top - 6);
    pen.drawImage(image, middle - width / 2, top, width, height);
  }
  return canvas.toDataURL("image/png").split(",")[1];
}
