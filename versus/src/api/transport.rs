//! Two adapters that spare ureq about half of its system calls for a request.

use std::{mem, net::SocketAddr};

use ureq::{
    Agent, Error,
    config::Config,
    http::Uri,
    unversioned::{
        resolver::{ResolvedSocketAddrs, Resolver},
        transport::{Buffers, ConnectionDetails, Connector, NextTimeout, TcpConnector, Transport},
    },
};

/// The most socket addresses of one host that are tried. ureq has room for 16.
const MAX_ADDRESSES: usize = 16;

/// An agent that connects only to these addresses.
pub(super) fn agent(config: Config, addresses: Vec<SocketAddr>) -> Agent {
    Agent::with_parts(
        config,
        TcpConnector::default().chain(BufferedConnector),
        FixedResolver(addresses),
    )
}

/// A host's addresses, looked up once. ureq's own resolver would start a thread for each request.
#[derive(Debug)]
struct FixedResolver(Vec<SocketAddr>);

impl Resolver for FixedResolver {
    fn resolve(&self, _: &Uri, _: &Config, _: NextTimeout) -> Result<ResolvedSocketAddrs, Error> {
        let mut addresses = self.empty();
        self.0.iter().take(MAX_ADDRESSES).for_each(|&address| addresses.push(address));
        Ok(addresses)
    }
}

#[derive(Debug)]
struct BufferedConnector;

impl<T: Transport> Connector<T> for BufferedConnector {
    type Out = Buffered<T>;

    fn connect(
        &self,
        _: &ConnectionDetails<'_>,
        inner: Option<T>,
    ) -> Result<Option<Buffered<T>>, Error> {
        Ok(inner.map(|inner| Buffered { inner, unsent: Vec::new(), has_just_read: false }))
    }
}

/// A connection that sends a request's head and body together, once the answer is awaited.
#[derive(Debug)]
struct Buffered<T> {
    inner: T,
    unsent: Vec<u8>,
    has_just_read: bool,
}

impl<T: Transport> Transport for Buffered<T> {
    fn buffers(&mut self) -> &mut dyn Buffers {
        self.inner.buffers()
    }

    fn transmit_output(&mut self, amount: usize, _: NextTimeout) -> Result<(), Error> {
        self.unsent.extend_from_slice(&self.inner.buffers().output()[..amount]);
        Ok(())
    }

    fn await_input(&mut self, timeout: NextTimeout) -> Result<bool, Error> {
        for chunk in self.unsent.chunks(self.inner.buffers().output().len()) {
            self.inner.buffers().output()[..chunk.len()].copy_from_slice(chunk);
            self.inner.transmit_output(chunk.len(), timeout)?;
        }
        self.unsent.clear();
        self.has_just_read = self.inner.await_input(timeout)?;
        Ok(self.has_just_read)
    }

    /// ureq asks this after an answer and again before the next request, and only the second time matters.
    fn is_open(&mut self) -> bool {
        mem::take(&mut self.has_just_read) || self.inner.is_open()
    }
}
