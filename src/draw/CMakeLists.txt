bestiary_layer(draw
    USES sim render
    INTERFACE canvas.h captions.h creature_look.h icon.h interface.h key_hints.h outlines.h panel.h text.h text_wrap.h
    HEADERS draw.h)
