"""A certificate authority (Pebble) and a DNS server of the tests' own, on loopback."""

import json
import ssl
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import httpx
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.harness.services import find_program
from tests.harness.waiting import free_port, is_listening, wait_until


@contextmanager
def running(command, port, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            wait_until(lambda: is_listening(port), 60, f"{command[0]} to start")
            yield
        finally:
            process.kill()


@contextmanager
def dns_server(ipv6=""):
    """Gives its address. Every name leads to 127.0.0.1, and to ``ipv6``."""
    port = free_port()
    command = [
        find_program("pebble-challtestsrv", "pebble"),
        *("-dns01", f"127.0.0.1:{port}", "-management", f"127.0.0.1:{free_port()}"),
        *("-http01", "", "-https01", "", "-tlsalpn01", "", "-defaultIPv6", ipv6),
    ]
    with running(command, port):
        yield f"127.0.0.1:{port}"


@dataclass(frozen=True)
class Authority:
    # Where it looks for the site that asks for a certificate.
    http_port: int
    https_port: int
    caddy_options: str
    trust: ssl.SSLContext


@contextmanager
def authority(folder):
    port, management, http_port, https_port = (free_port() for _ in range(4))
    own = _self_signed(folder / "pebble.pem")
    config = {
        "listenAddress": f"127.0.0.1:{port}",
        "managementListenAddress": f"127.0.0.1:{management}",
        "certificate": own,
        "privateKey": own,
        "httpPort": http_port,
        "tlsPort": https_port,
    }
    (folder / "pebble.json").write_text(json.dumps({"pebble": config}))
    steady = {"PEBBLE_VA_NOSLEEP": "1", "PEBBLE_WFE_NONCEREJECT": "0"}
    with dns_server() as dns:
        command = [find_program("pebble", "pebble"), "-config", "pebble.json", "-dnsserver", dns]
        with running(command, management, cwd=folder, env=steady):
            verify = ssl.create_default_context(cafile=own)
            root = httpx.get(
                f"https://127.0.0.1:{management}/roots/0", verify=verify, trust_env=False
            )
            options = f"""
                default_bind 127.0.0.1
                ocsp_stapling off
                cert_issuer acme {{
                    dir https://127.0.0.1:{port}/dir
                    test_dir https://127.0.0.1:{port}/dir
                    trusted_roots {own}
                }}
            """
            trust = ssl.create_default_context(cadata=root.text)
            yield Authority(http_port, https_port, options, trust)


def _self_signed(path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=pebble")
    address = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    day = timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(address, critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + secret)
    return str(path)
