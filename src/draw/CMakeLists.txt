bestiary_layer(draw
    USES sim render
    INTERFACE camera/darkness.h camera/resolution.h canvas.h captions.h creature_look.h icon.h interface.h key_hints.h outlines.h panel.h text.h text_wrap.h
    HEADERS draw.h)
