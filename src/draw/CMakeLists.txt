bestiary_layer(draw
    USES sim render
    INTERFACE canvas.h captions.h creature_look.h outlines.h
              key_hints.h
    HEADERS draw.h)
