sources += files(
  'address.c',
  'fetch.c',
  'fetch_crate.c',
  'fetch_source.c',
  'fetch_torch.c',
  'fetch_update.c',
  'fetch_wheels.c',
  'http.c',
  'preview.c',
  'preview_server.c',
  'store.c',
  'transfer.c',
)
