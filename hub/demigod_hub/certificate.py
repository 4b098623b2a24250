"""The hub's own TLS certificate. Props trust this one alone, so it needs no authority, address or date."""

from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from demigod_hub.store import Store
from demigod_link.files import write_private

# A Pi has no clock battery, so it may believe in any date.
EARLIEST = datetime(1969, 12, 31, tzinfo=UTC)
LATEST = datetime(9999, 12, 31, 23, 59, 59, tzinfo=UTC)


class Certificate(NamedTuple):
    pem: str
    key: str

    def write(self, folder: Path) -> tuple[Path, Path]:
        paths = folder / "certificate.pem", folder / "key.pem"
        for path, text in zip(paths, self, strict=True):
            write_private(path, text)
        return paths


def own_certificate(store: Store) -> Certificate:
    return Certificate(*store.get_or_make("certificate", lambda: _make(store.table_name)))


def _make(table: str) -> Certificate:
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
    from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, f"demigod {table}")])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), EARLIEST, LATEST)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    return Certificate(
        certificate.public_bytes(Encoding.PEM).decode(),
        key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode(),
    )
