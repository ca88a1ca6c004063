bestiary_layer(draw
    USES sim render
    INTERFACE canvas.h captions.h figures.h outlines.h
    HEADERS draw.h)
