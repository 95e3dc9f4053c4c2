declare module "@importer" {
  export default function create(): Promise<{
    FS: {
      mkdirTree(path: string): void;
      writeFile(path: string, content: Uint8Array | string): void;
      readFile(path: string): Uint8Array;
    };
    ccall(name: string, result: "string", types: ("string" | "number")[], values: (string | number)[]): string;
  }>;
}
