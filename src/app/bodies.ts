import type { Readable } from 'node:stream';

/** A body's chunks, or why they were not kept. */
export type Body = Buffer[] | 'too-large' | 'crowded-out' | 'cut-off';

interface Upload {
  chunks: Buffer[];
  bytes: number;
  end(body: Body): void;
}

/**
 * Reads the bodies of requests within a bound on each, and another on all that are being read at once.
 * A signature can be checked only at a body's end, so until then anyone can make the App hold these bytes.
 */
export class Bodies {
  private readonly readings = new Set<Upload>();
  private bytes = 0;

  constructor(private readonly most: { each: number; together: number }) {}

  /** It resolves as soon as a bound is passed, and keeps nothing of what the stream gives after that. */
  read(stream: Readable): Promise<Body> {
    return new Promise((resolve) => {
      const reading: Upload = {
        chunks: [],
        bytes: 0,
        end: (body) => {
          if (!this.readings.delete(reading)) return;
          this.bytes -= reading.bytes;
          reading.chunks = [];
          resolve(body);
        },
      };
      this.readings.add(reading);
      stream
        .on('data', (chunk: Buffer) => this.keep(reading, chunk))
        .on('end', () => reading.end(reading.chunks))
        .on('error', () => reading.end('cut-off'))
        .on('close', () => reading.end('cut-off'));
    });
  }

  private keep(reading: Upload, chunk: Buffer): void {
    if (!this.readings.has(reading)) return;
    reading.chunks.push(chunk);
    reading.bytes += chunk.length;
    this.bytes += chunk.length;
    if (reading.bytes > this.most.each) reading.end('too-large');
    // The largest body gives way, so that a flood of large ones cannot shut out GitHub's, which are mostly small.
    while (this.bytes > this.most.together) {
      [...this.readings].reduce((a, b) => (b.bytes > a.bytes ? b : a)).end('crowded-out');
    }
  }
}
