"""A registry and advisory service for npm, Python, Cargo and Go, on loopback.

    unshare -rn python3 registry.py STATE PROGRAM [ARGS...]

It serves while PROGRAM runs. STATE is one of:

    early     only each package's first version is published
    findings  all versions, and advisories against the first ones
    clean     all versions, and no advisories
    refusing  every request is refused
"""

import base64, fcntl, gzip, hashlib, io, json, socket, struct, subprocess, sys, tarfile, threading, zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

STATE, COMMAND = sys.argv[1], sys.argv[2:]
PORT = 4873
HOME = f"http://127.0.0.1:{PORT}"
DATE = "2020-01-01T00:00:00Z"

# name: versions, licence, dependencies
PACKAGES = {
    "alpha": (["1.0.0", "1.0.1"], "MIT", ["deep"]),
    "beta": (["1.0.0", "1.1.0", "2.0.0"], "MIT", []),
    "zero": (["0.1.0", "0.2.0"], "GPL-3.0-only", []),
    "deep": (["1.0.0", "1.0.1"], None, []),
}
# number, package, severity, first fixed version
ADVISORIES = [(1, "beta", "high", "1.1.0"), (2, "beta", "high", "1.1.0"), (3, "deep", "low", "1.0.1")]
ADVISORIES = ADVISORIES if STATE == "findings" else []


def versions(name):
    return PACKAGES[name][0][: 1 if STATE == "early" else None]


def tarball(files):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w") as archive:
        for name, text in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    return gzip.compress(out.getvalue(), mtime=0)


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, text in files.items():
            archive.writestr(zipfile.ZipInfo(name), text)
    return out.getvalue()


def npm(name):
    _, licence, needs = PACKAGES[name]
    published = {}
    for version in versions(name):
        manifest = {"name": name, "version": version, "dependencies": {it: "^1.0.0" for it in needs}}
        manifest |= {"license": licence} if licence else {}
        path, data = f"/{name}/-/{name}-{version}.tgz", tarball({"package/package.json": json.dumps(manifest)})
        integrity = "sha512-" + base64.b64encode(hashlib.sha512(data).digest()).decode()
        dist = {"tarball": HOME + path, "integrity": integrity, "shasum": hashlib.sha1(data).hexdigest()}
        published[version] = manifest | {"dist": dist}
        yield path, data
    times = {it: DATE for it in [*published, "modified"]}
    yield f"/{name}", {"name": name, "dist-tags": {"latest": version}, "versions": published, "time": times}


def python(name):
    links = ""
    for version in versions(name):
        info = f"{name}-{version}.dist-info"
        metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        metadata += "".join(f"Requires-Dist: {it}\n" for it in PACKAGES[name][2])
        wheel = "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
        data = zipped({f"{info}/METADATA": metadata, f"{info}/WHEEL": wheel, f"{info}/RECORD": ""})
        file = f"{name}-{version}-py3-none-any.whl"
        links += f'<a href="/wheels/{file}#sha256={hashlib.sha256(data).hexdigest()}">{file}</a>'
        yield f"/wheels/{file}", data
    yield f"/simple/{name}/", f"<!DOCTYPE html><html><body>{links}</body></html>"


def cargo(name):
    _, licence, needs = PACKAGES[name]
    index = ""
    for version in versions(name):
        manifest = f'[package]\nname = "{name}"\nversion = "{version}"\n'
        manifest += f'license = "{licence}"\n' if licence else ""
        manifest += "[dependencies]\n" + "".join(f'{it} = "1"\n' for it in needs)
        data = tarball({f"{name}-{version}/Cargo.toml": manifest, f"{name}-{version}/src/lib.rs": ""})
        deps = [{"name": it, "req": "1", "features": [], "optional": False, "default_features": True} for it in needs]
        entry = {"name": name, "vers": version, "deps": deps, "features": {}}
        index += json.dumps(entry | {"cksum": hashlib.sha256(data).hexdigest()}) + "\n"
        yield f"/crates/{name}/{version}/download", data
    yield f"/cargo/{name[:2]}/{name[2:4]}/{name}", index
    yield "/cargo/config.json", {"dl": HOME + "/crates"}


def go(name):
    module = f"example.com/{name}"
    tags = ["v" + it for it in versions(name) if it < "2"]
    for tag in tags:
        files = {"go.mod": f"module {module}\n", "lib.go": f"package {name}\n"}
        yield f"/go/{module}/@v/{tag}.info", {"Version": tag, "Time": DATE}
        yield f"/go/{module}/@v/{tag}.mod", files["go.mod"]
        yield f"/go/{module}/@v/{tag}.zip", zipped({f"{module}@{tag}/{it}": files[it] for it in files})
    yield f"/go/{module}/@v/list", "\n".join(tags)


def npm_advisory(number, name, severity, fixed):
    ghsa = f"GHSA-aaaa-bbbb-000{number}"
    return {
        "id": number, "github_advisory_id": ghsa, "url": f"https://example.com/{ghsa}", "title": f"Flaw {number}",
        "module_name": name, "severity": severity, "vulnerable_versions": f"<{fixed}", "patched_versions": f">={fixed}",
        "findings": [{"version": "1.0.0", "paths": [name]}],
    }


def osv_advisory(number, name, _severity, fixed):
    ranges = [{"type": "ECOSYSTEM", "events": [{"introduced": "0"}, {"fixed": fixed}]}]
    affected = [{"package": {"name": name, "ecosystem": "PyPI"}, "ranges": ranges}]
    return {"schema_version": "1.6.0", "id": f"PYSEC-0-{number}", "modified": DATE, "summary": f"Flaw {number}", "affected": affected}


def osv_query(query):
    asked = query["package"]["name"], query["version"]
    found = [osv_advisory(*it) for it in ADVISORIES if asked == (it[1], "1.0.0")]
    return {"vulns": found} if found else {}


def post(path, body):
    if path.endswith("/advisories/bulk"):
        names = {it[1] for it in ADVISORIES if "1.0.0" in body.get(it[1], [])}
        return {name: [npm_advisory(*it) for it in ADVISORIES if it[1] == name] for name in names}
    if path.endswith("/audits/quick"):
        counts = {level: sum(it[2] == level for it in ADVISORIES) for level in ["info", "low", "moderate", "high", "critical"]}
        return {"advisories": {it[0]: npm_advisory(*it) for it in ADVISORIES}, "metadata": {"vulnerabilities": counts}}
    if path == "/v1/querybatch":
        return {"results": [osv_query(it) for it in body["queries"]]}
    if path == "/v1/query":
        return osv_query(body)


PAGES = {path: page for name in PACKAGES for kind in (npm, python, cargo, go) for path, page in kind(name)}
PAGES |= {f"/v1/vulns/PYSEC-0-{it[0]}": osv_advisory(*it) for it in ADVISORIES}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.answer(PAGES.get(self.path))

    do_HEAD = do_GET

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.answer(post(self.path, json.loads(gzip.decompress(body) if body[:2] == b"\x1f\x8b" else body)))

    def answer(self, page):
        status = 403 if STATE == "refusing" else 404 if page is None else 200
        page = page if status == 200 else {"error": "refused"}
        kind = {dict: "application/json", str: "text/html", bytes: "application/octet-stream"}[type(page)]
        data = page if isinstance(page, bytes) else (page if isinstance(page, str) else json.dumps(page)).encode()
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(data if self.command != "HEAD" else b"")

    def log_message(self, *_):
        pass


if [name for _, name in socket.if_nameindex()] != ["lo"]:
    sys.exit("registry.py runs only in a network namespace of its own")
SIOCSIFFLAGS, IFF_UP = 0x8914, 1
fcntl.ioctl(socket.socket(), SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
threading.Thread(target=ThreadingHTTPServer(("127.0.0.1", PORT), Handler).serve_forever, daemon=True).start()
sys.exit(subprocess.call(COMMAND))
