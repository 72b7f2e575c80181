# The programs behind tests/bench/run. A peer is built only where its library is installed.
bench = declare_dependency(
  link_with: static_library('bench', 'bench.c', dependencies: engine),
  dependencies: engine,
)
foreach name : ['bench-make', 'bench-query', 'bench-read']
  executable(name, name + '.c', dependencies: bench)
endforeach
executable('bench-rims', 'rims.c', dependencies: support)

peer_assimp = dependency('assimp', required: false, include_type: 'system')
if peer_assimp.found()
  executable('peer-assimp', 'peer-assimp.c', dependencies: [bench, peer_assimp],
    build_by_default: false,
  )
endif

peer_blas = dependency('openblas', required: false, method: 'pkg-config', include_type: 'system')
if peer_blas.found()
  executable('peer-words', 'peer-words.c', 'vlfeat.c', dependencies: [bench, support, peer_blas],
    build_by_default: false,
  )
endif
