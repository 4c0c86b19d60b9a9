import { createGpuBackend } from '@texelcl/gpu-backend';
import { createContext } from '@texelcl/runtime';
import { createDemo, DEFAULT_LENS } from './demo';

async function play(canvas: HTMLCanvasElement): Promise<never> {
  const source = await (await fetch(new URL('./lens.cl', import.meta.url))).text();
  const demo = await createDemo(createContext(await createGpuBackend()), canvas, source);
  let { split } = DEFAULT_LENS;
  canvas.addEventListener('pointermove', (event) => {
    split = event.offsetX / canvas.clientWidth;
  });
  for (;;) await demo.frame((await new Promise(requestAnimationFrame)) / 1000, { ...DEFAULT_LENS, split });
}

play(document.querySelector('canvas') as HTMLCanvasElement).catch((error: Error) => {
  (document.querySelector('p') as HTMLElement).textContent = error.message;
});
