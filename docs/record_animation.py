"""Record the README's animation from the real app: python -m docs.record_animation"""

import io
from pathlib import Path

from PIL import Image

from tests.browser.driver import Visitor, chromium
from tests.serving import serving

SIZE = (1093, 614)


def main():
    with serving() as server, chromium() as browser:
        visitor, frames = Visitor(browser, server.url).open("/"), []

        def shoot(milliseconds):
            picture = Image.open(io.BytesIO(visitor.page.screenshot())).convert("RGB")
            frames.append((picture.resize(SIZE, Image.Resampling.LANCZOS), milliseconds))

        shoot(3500)
        visitor.player.get_by_role("button", name="Play").focus()
        for _ in range(9):
            visitor.page.keyboard.press("Shift+ArrowRight")
            shoot(1100)
        visitor.page.keyboard.press("Home")
        visitor.page.keyboard.press("ArrowRight")
        visitor.page.get_by_role("slider", name="Learning rate").focus()
        for key in ["ArrowLeft"] * 4 + ["ArrowRight"] * 5 + ["ArrowLeft"]:
            visitor.settled().page.keyboard.press(key)
            visitor.settled()
            shoot(600)

    palette = frames[len(frames) // 4][0].quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
    first, *rest = (
        frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame, _ in frames
    )
    durations = [milliseconds for _, milliseconds in frames]
    target = Path(__file__).with_name("playground.gif")
    first.save(target, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


if __name__ == "__main__":
    main()
