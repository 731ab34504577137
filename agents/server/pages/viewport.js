/** Keeps the page within what is visible. iOS does not shrink a page for its keyboard: it pushes the top out of view. */

export function fitToViewport() {
  const { style, classList } = document.documentElement;
  const fit = () => {
    const visible = visualViewport?.scale === 1 ? visualViewport : { offsetTop: 0, height: innerHeight };
    style.setProperty("--visible-top", `${visible.offsetTop}px`);
    style.setProperty("--visible-height", `${visible.height}px`);
    classList.toggle("short", visible.height < 480);
  };
  visualViewport?.addEventListener("resize", fit);
  visualViewport?.addEventListener("scroll", fit);
  fit();
}
