// Whichever renderer a page is measuring. It runs in the browser.
let contender;

export const fetched = async (path) => new Uint8Array(await (await fetch(path)).arrayBuffer());

export function enter(gl, draw) {
  contender = { gl, draw };
}

/** Waits until software has drawn every frame. */
export function finish() {
  const { gl } = contender;
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
}

/** In a task of its own, which the caller times by the thread's clock. */
export const frames = (count) =>
  new Promise((done) =>
    setTimeout(() => {
      for (let frame = 0; frame < count; frame++) contender.draw();
      done();
    }),
  );
