// What the decks use of reveal.js.

declare const RevealNotes: unknown;
declare const Reveal: {
  initialize(options: object): Promise<void>;
  addKeyBinding(
    key: { keyCode: number; key: string; description: string },
    action: () => void,
  ): void;
  on(event: string, action: () => void): void;
  getSlides(): HTMLElement[];
  getCurrentSlide(): HTMLElement;
  slide(across: number, down?: number, step?: number): void;
  next(): void;
  prev(): void;
};
