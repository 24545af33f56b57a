"""Runs a WASI command on wasmtime as it comes: python3 stock_wasmtime.py MODULE [ARGS]..."""

import sys

import wasmtime

wasi = wasmtime.WasiConfig()
wasi.argv = sys.argv[1:]
wasi.inherit_stdin()
wasi.inherit_stdout()
wasi.inherit_stderr()
store = wasmtime.Store()
store.set_wasi(wasi)
linker = wasmtime.Linker(store.engine)
linker.define_wasi()
instance = linker.instantiate(store, wasmtime.Module.from_file(store.engine, sys.argv[1]))
try:
    instance.exports(store)["_start"](store)
except wasmtime.ExitTrap as ending:
    sys.exit(ending.code)
