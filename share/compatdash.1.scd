compatdash(1)

# NAME

compatdash
