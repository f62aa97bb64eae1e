//! The folders that Python's tools write.

use crate::clean::Artefact;

#[rustfmt::skip]
pub(super) const ALL: &[Artefact] = &[
    Artefact::dependencies(&["*"]).marked_by(&["pyvenv.cfg", "conda-meta/history"]),
    Artefact::dependencies(&[".venv", ".tox", ".nox", ".eggs", ".pixi/envs", "__pypackages__"]).reserved(),
    Artefact::output(&["__pycache__"]).anywhere().reserved().marked_by(&["*.pyc"]),
    Artefact::output(&[".mypy_cache", ".pytest_cache", ".ruff_cache"]).anywhere().reserved().marked_by(&["CACHEDIR.TAG"]),
    Artefact::output(&["*.egg-info", "src/*.egg-info"]).reserved().marked_by(&["PKG-INFO"]),
    Artefact::output(&["htmlcov", ".pytype"]).reserved(),
    Artefact::output(&["dist"]).written_by(&[
        "build", "flit-core", "hatchling", "maturin", "pdm-backend", "poetry-core", "setuptools", "uv-build",
    ]),
    Artefact::output(&["build"]).written_by(&["setuptools"]),
    Artefact::output(&["docs/_build", "doc/_build"]).written_by(&["sphinx"]),
    Artefact::output(&["site"]).written_by(&["mkdocs", "mkdocs-material"]),
];
