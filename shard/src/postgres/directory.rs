//! The list of shards, keys, limits and seats, as tables. Times are the database server's.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, SystemTime};

use runewire_core::ClientVersion;
use tokio_postgres::Row;

use super::claim::{Claim, Holder};
use super::connection::{Columns, Link};
use crate::accounts::PasswordMark;
use crate::address::Addresses;
use crate::config::AccountConfig;
use crate::directory::{Directory, Leaving, Limited, Listing, Proof, Ticket};
use crate::error::Error;
use crate::worker::Repeating;

pub(super) struct SharedDirectory {
    pub(super) link: Arc<Link>,
    pub(super) claim: Option<Arc<Claim>>,
    pub(super) limits: AccountConfig,
    pub(super) monitor: OnceLock<Repeating>,
}

impl SharedDirectory {
    fn holder(&self) -> Option<Holder> {
        self.claim.as_ref().map(|claim| claim.holder)
    }

    fn listing(&self, row: &Row) -> Result<Listing, Error> {
        if Some(Holder(row.column(0)?)) == self.holder() {
            return Ok(Listing::Here);
        }
        let address = |index| row.column::<Option<IpAddr>>(index);
        let bound = address(6)?.filter(|bound| !bound.is_unspecified());
        let default = v4(bound).or(machine(address(7)?, address(8)?, address(9)?));
        Ok(Listing::Elsewhere {
            name: row.column(1)?,
            percent_full: row.column::<i32>(2)?.try_into().map_err(Error::storage)?,
            addresses: Addresses {
                port: Some(row.column::<i32>(3)?.try_into().map_err(Error::storage)?),
                lan: v4(address(4)?).or(default),
                public: v4(address(5)?).or(default),
            },
        })
    }
}

fn v4(address: Option<IpAddr>) -> Option<Ipv4Addr> {
    if let IpAddr::V4(v4) = address?.to_canonical() { Some(v4) } else { None }
}

/// The machine of a shard that listens on all its addresses, going by where the database sees that
/// shard, this process and itself. `None` means this machine, which the client has reached already.
fn machine(
    shard: Option<IpAddr>,
    own: Option<IpAddr>,
    database: Option<IpAddr>,
) -> Option<Ipv4Addr> {
    let [shard, own] = [shard, own].map(|seen| seen.filter(|it| !it.is_loopback()).or(database));
    v4(shard).filter(|_| shard != own)
}

impl Directory for SharedDirectory {
    fn is_shared(&self) -> bool {
        true
    }

    fn announce(&self) {
        // The next heartbeat tries again, and reports a failure.
        let _ = self.claim.as_deref().map(Claim::renew);
    }

    fn shards(&self) -> Result<Vec<Listing>, Error> {
        let sql = "SELECT shards.holder, name, percent_full, port, lan_address, public_address,
                bound_address, seen_address, inet_client_addr(), inet_server_addr()
            FROM shards JOIN worlds ON id = world WHERE listed_until > now() ORDER BY folded";
        self.link.query(sql, &[])?.iter().map(|row| self.listing(row)).collect()
    }

    fn take_share(&self, of: Limited, address: IpAddr) -> Result<bool, Error> {
        let (kind, count, seconds) = match of {
            Limited::Login => ("login", self.limits.logins_per_minute, 60.0),
            Limited::NewAccount => ("new account", self.limits.new_accounts_per_hour, 3600.0),
        };
        let cost = seconds / f64::from(count.get());
        let sql = "INSERT INTO shares VALUES ($1, $2, now() + $3 * interval '1 second')
            ON CONFLICT (kind, address) DO UPDATE
            SET paid_at = greatest(shares.paid_at, now()) + $3 * interval '1 second'
            WHERE shares.paid_at <= clock_timestamp() + $4 * interval '1 second' RETURNING kind";
        Ok(!self.link.query(sql, &[&kind, &address, &cost, &(seconds - cost)])?.is_empty())
    }

    fn change_seats(&self, leaving: &Leaving, wanted: &[String]) -> Result<Vec<String>, Error> {
        let holder = self.holder().map(|holder| holder.0);
        let (condition, names) = match leaving {
            Leaving::These(names) => ("holder = $1 AND account = ANY ($2)", &names[..]),
            // With those that no longer have a holder.
            Leaving::AllOthers => (
                "account IN (
                    SELECT account FROM seats
                    WHERE holder = $1 AND account NOT IN (SELECT unnest($2))
                        OR holder NOT IN (SELECT holder FROM shards WHERE holder IS NOT NULL)
                    FOR UPDATE SKIP LOCKED)",
                wanted,
            ),
        };
        if !matches!(leaving, Leaving::These(names) if names.is_empty()) {
            let sql = format!(
                "DELETE FROM seats WHERE {condition} AND EXISTS (SELECT FROM shards WHERE holder = $1)"
            );
            self.link.query(&sql, &[&holder, &names])?;
        }
        if wanted.is_empty() {
            return Ok(Vec::new());
        }
        // In order, so that two shards cannot each wait for a row that the other has.
        let sql = "WITH lacking AS (
                SELECT DISTINCT name FROM unnest($2) name
                WHERE (SELECT holder FROM seats WHERE account = name) IS DISTINCT FROM $1
            ), taken AS (
                INSERT INTO seats SELECT name, holder FROM lacking, shards WHERE holder = $1 ORDER BY name
                ON CONFLICT (account) DO UPDATE SET holder = $1
                WHERE NOT EXISTS (SELECT FROM shards WHERE holder = seats.holder AND listed_until > now())
                RETURNING account
            ) SELECT name FROM lacking EXCEPT SELECT account FROM taken";
        self.link.query(sql, &[&holder, &wanted])?.iter().map(|row| row.column(0)).collect()
    }

    fn file(
        &self,
        _: SystemTime,
        lifetime: Duration,
        proof: Proof,
        ticket: &Ticket,
    ) -> Result<bool, Error> {
        let numbers = ticket.version.map(|it| [it.major(), it.minor(), it.revision(), it.patch()]);
        let version: Vec<_> = numbers.into_iter().flatten().map(i64::from).collect();
        let sql = "INSERT INTO tickets VALUES ($1, $2, $3, $4, now() + $5 * interval '1 second')
            ON CONFLICT DO NOTHING RETURNING account";
        let (proof, mark) = (&proof.0[..], &ticket.password_mark.0[..]);
        let rows = self.link.query(
            sql,
            &[&proof, &ticket.account_name, &mark, &version, &lifetime.as_secs_f64()],
        )?;
        Ok(!rows.is_empty())
    }

    fn spend(&self, _: SystemTime, proof: Proof) -> Result<Option<Ticket>, Error> {
        let sql = "DELETE FROM tickets WHERE proof = $1 AND expires > now()
            RETURNING account, password_mark, version";
        let Some(row) = self.link.query(sql, &[&&proof.0[..]])?.pop() else { return Ok(None) };
        let numbers: Vec<_> =
            row.column::<Vec<i64>>(2)?.into_iter().flat_map(u32::try_from).collect();
        Ok(Some(Ticket {
            account_name: row.column(0)?,
            password_mark: PasswordMark(
                row.column::<&[u8]>(1)?.try_into().map_err(Error::storage)?,
            ),
            version: match numbers[..] {
                [major, minor, revision, patch] => {
                    Some(ClientVersion::new(major, minor, revision, patch))
                }
                _ => None,
            },
        }))
    }
}

/// Clears away what has expired. As a write, it also fails on a server that is read-only.
pub(super) fn tidy(link: &Link) -> Result<(), Error> {
    let sql = "WITH keys AS (
            DELETE FROM tickets WHERE proof IN (
                SELECT proof FROM tickets WHERE expires < now() FOR UPDATE SKIP LOCKED)
        ) DELETE FROM shares WHERE (kind, address) IN (
            SELECT kind, address FROM shares WHERE paid_at < now() FOR UPDATE SKIP LOCKED)";
    link.query(sql, &[]).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shard_with_no_address_set_is_found_through_the_database() {
        let [local, one, two, database] =
            ["127.0.0.1", "10.0.0.1", "10.0.0.2", "10.0.0.9"].map(|it| it.parse().ok());
        assert_eq!(machine(one, one, database), None);
        assert_eq!(machine(None, local, local), None);
        assert_eq!(machine(two, one, database), v4(two));
        assert_eq!(machine(two, None, None), v4(two));
        assert_eq!(machine(local, one, database), v4(database));
    }
}
