// Light or dark: the system's, until the person picks one.

import { button } from "./dom.js";

const root = document.documentElement;
const chosen = localStorage.getItem("theme");
if (chosen) root.dataset.theme = chosen;

export function themeButton() {
  const toggle = () => {
    const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = isDark ? "light" : "dark";
    localStorage.setItem("theme", root.dataset.theme);
  };
  return button("◐", toggle, { class: "quiet", "aria-label": "Switch between light and dark", title: "Light or dark" });
}
