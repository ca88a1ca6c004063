bestiary_layer(shipped
    USES host bake
    LINKS fmt::fmt)
