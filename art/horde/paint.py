"""The colours that several pictures share. Warm light belongs to the hero, and hot pink to what can hit her."""
from pen import Canvas, Shape

WHITE, CREAM, LAMPLIGHT = 0xFFFFFF, 0xFFF4C0, 0xFFD060
HOLY = (0xE8701C, 0xFFB428, 0xFFE468, 0xFFFCE8)  # From the outline to the core.
HEX = (0x50083C, 0xFF2098, 0xFF80D0, 0xFFF0FC)
GHOSTLY = (0x2058C8, 0x48B4FF, 0xA8ECFF, 0xFFFFFF)
SCARLET = (0xC82820, 0xFF4C2C, 0xFF8C50)
BONE = (0xA8A0A8, 0xE8E2D0, 0xFFFCF0)
WOOD = (0x50302C, 0x80523C, 0xA87850)
STEEL = (0x6C7C9C, 0xB0C4DC, 0xF0FAFF)
CYAN = (0x1890D8, 0x38DCFF, 0xC8FCFF)
HOLLOW = 0x180C28  # The dark inside a hood or a skull.


def blaze(c: Canvas, shape: Shape, band: float, colours: tuple[int, int, int, int] = HOLY) -> None:
    for inset, colour in zip((-1, 0, band, 2.2 * band), colours):
        c.fill(shape + inset, colour)
