//! libpq's `sslmode`, on rustls.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{
    WebPkiSupportedAlgorithms, ring, verify_tls12_signature, verify_tls13_signature,
};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{
    CertificateError, ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme,
};
use tokio_postgres::config::SslMode;
use x509_cert::Certificate;
use x509_cert::der::Decode;
use x509_cert::der::oid::db::{rfc4519::COMMON_NAME, rfc5280::ID_CE_SUBJECT_ALT_NAME};

use crate::error::Error;

/// As `sslrootcert`, this names the authorities that the operating system trusts.
const SYSTEM: &str = "system";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Mode {
    Disable,
    Prefer,
    Require,
    VerifyAuthority,
    VerifyFull,
}

pub(super) struct Tls {
    mode: Mode,
    roots: Option<PathBuf>,
    /// The client's certificate and key.
    identity: Option<(PathBuf, PathBuf)>,
}

impl Tls {
    pub(super) fn new(
        mode: Option<&str>,
        roots: Option<PathBuf>,
        identity: Option<(PathBuf, PathBuf)>,
    ) -> Result<Self, Error> {
        let refuse = |why: &str| Err(Error::Invalid(format!("in the database URL, {why}")));
        let trusts_system = roots.as_deref() == Some(Path::new(SYSTEM));
        let mode = match mode {
            None if trusts_system => Mode::VerifyFull,
            Some("disable") => Mode::Disable,
            None | Some("allow" | "prefer") => Mode::Prefer,
            Some("require") => Mode::Require,
            Some("verify-ca") => Mode::VerifyAuthority,
            Some("verify-full") => Mode::VerifyFull,
            Some(_) => {
                return refuse(
                    "sslmode must be disable, allow, prefer, require, verify-ca or verify-full",
                );
            }
        };
        if trusts_system && mode != Mode::VerifyFull {
            return refuse("sslrootcert=system needs sslmode=verify-full");
        }
        if mode >= Mode::VerifyAuthority && roots.is_none() {
            return refuse("this sslmode needs sslrootcert=FILE or sslrootcert=system");
        }
        Ok(Self { mode, roots: roots.filter(|_| mode >= Mode::Require), identity })
    }

    pub(super) fn driver_mode(&self) -> SslMode {
        match self.mode {
            Mode::Disable => SslMode::Disable,
            Mode::Prefer => SslMode::Prefer,
            _ => SslMode::Require,
        }
    }

    pub(super) fn client_config(&self) -> Result<ClientConfig, Error> {
        #[allow(
            deprecated,
            reason = "it lacks post-quantum keys, but needs only a C compiler to build"
        )]
        let provider = ring::default_provider();
        let verifier = Verifier {
            trusted: self.roots.as_deref().map(Trusted::read).transpose()?,
            checks_name: self.mode == Mode::VerifyFull,
            algorithms: provider.signature_verification_algorithms,
        };
        let builder = ClientConfig::builder_with_provider(provider.into())
            .with_safe_default_protocol_versions()
            .map_err(Error::storage)?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier));
        let mut config = match &self.identity {
            None => builder.with_no_client_auth(),
            Some((certificate, file)) => {
                let key = PrivateKeyDer::from_pem_file(file).map_err(Error::file(file))?;
                builder
                    .with_client_auth_cert(certificates(certificate)?, key)
                    .map_err(Error::file(file))?
            }
        };
        config.alpn_protocols = vec![b"postgresql".into()];
        Ok(config)
    }
}

fn certificates(file: &Path) -> Result<Vec<CertificateDer<'static>>, Error> {
    let all: Vec<_> = CertificateDer::pem_file_iter(file)
        .and_then(Iterator::collect)
        .map_err(Error::file(file))?;
    if all.is_empty() { Err(Error::file(file)("it holds no PEM certificate")) } else { Ok(all) }
}

#[derive(Debug)]
struct Trusted {
    certificates: Vec<CertificateDer<'static>>,
    authorities: RootCertStore,
}

impl Trusted {
    fn read(file: &Path) -> Result<Self, Error> {
        let certificates = match file == Path::new(SYSTEM) {
            true => rustls_native_certs::load_native_certs().certs,
            false => certificates(file)?,
        };
        let mut authorities = RootCertStore::empty();
        authorities.add_parsable_certificates(certificates.iter().cloned());
        Ok(Self { certificates, authorities })
    }
}

/// Unlike rustls's own, it checks only what the mode asks for. And it accepts, as libpq does, what
/// PostgreSQL's manual has operators make: a certificate that is its own authority, with the host
/// as its common name.
#[derive(Debug)]
struct Verifier {
    trusted: Option<Trusted>,
    checks_name: bool,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        own: &CertificateDer<'_>,
        chain: &[CertificateDer<'_>],
        host: &ServerName<'_>,
        _stapled: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        let Some(trusted) = &self.trusted else { return Ok(ServerCertVerified::assertion()) };
        let parsed = ParsedCertificate::try_from(own)?;
        let fields = Certificate::from_der(own).map_err(|_| CertificateError::BadEncoding)?;
        if !(trusted.certificates.contains(own) && is_current(&fields, now)) {
            let (roots, algorithms) = (&trusted.authorities, self.algorithms.all);
            verify_server_cert_signed_by_trust_anchor(&parsed, roots, chain, now, algorithms)?;
        }
        if self.checks_name && !has_only_common_name(&fields, &host.to_str()) {
            verify_server_name(&parsed, host)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

fn is_current(certificate: &Certificate, now: UnixTime) -> bool {
    let validity = certificate.tbs_certificate.validity;
    let [from, to] =
        [validity.not_before, validity.not_after].map(|it| it.to_unix_duration().as_secs());
    (from..=to).contains(&now.as_secs())
}

fn has_only_common_name(certificate: &Certificate, host: &str) -> bool {
    let fields = &certificate.tbs_certificate;
    let mut subject = fields.subject.0.iter().flat_map(|part| part.0.iter());
    fields.extensions.iter().flatten().all(|it| it.extn_id != ID_CE_SUBJECT_ALT_NAME)
        && subject.any(|it| {
            it.oid == COMMON_NAME && it.value.value().eq_ignore_ascii_case(host.as_bytes())
        })
}
