//! Finding the probe on USB, and opening it.

use std::{error::Error, io};

use anyhow::{anyhow, bail, ensure};
use probe_rs::probe::{
    DebugProbeInfo, DebugProbeSelector, Probe,
    list::{Accessibility, Lister},
    wlink::WchLinkFactory,
};
use snakelab_cli::exit::usage;

pub const NO_PROBE: &str = "no probe is attached. Plug in a WCH-LinkE (USB 1a86:8010), or add \
    --emulator to use an emulated chip";

/// The USB IDs of a WCH-LinkE in ARM mode, where it is a CMSIS-DAP probe.
const ARM_MODE: (u16, u16) = (0x1a86, 0x8012);

/// Opens the probe that matches `selector`. It is an error if none or several do.
pub fn open_probe(lister: &Lister, selector: Option<&DebugProbeSelector>) -> anyhow::Result<Probe> {
    let item = match (&lister.list_with_access(selector)[..], selector) {
        ([], None) => bail!(NO_PROBE),
        ([], Some(selector)) => {
            bail!(
                "the probe {selector} is not attached; see `snakelab-chip doctor`, or use --emulator"
            )
        }
        ([item], _) => item.clone(),
        (several, _) => {
            let choices = several.iter().map(|item| format!("\n  {}", item.info));
            let choices: String = choices.collect();
            return Err(usage(format!("choose one of these probes with --probe:{choices}")));
        }
    };
    let info = &item.info;
    ensure!(
        (info.vendor_id, info.product_id) != ARM_MODE,
        "the WCH-LinkE is in ARM mode (USB 1a86:8012). For RISC-V mode, plug it in with its ModeS \
         button held, or run `wlink mode-switch --rv`"
    );
    ensure!(
        info.is_probe_type::<WchLinkFactory>(),
        "the probe {info} does not speak this chip's single-wire protocol; use a WCH-LinkE"
    );
    ensure!(item.accessibility != Accessibility::PermissionDenied, udev_advice(info));
    lister.open(info).map_err(|error| match io_error_kind(&error) {
        Some(io::ErrorKind::PermissionDenied) => anyhow!(udev_advice(info)),
        Some(io::ErrorKind::Unsupported) => anyhow!(error).context(
            "the probe has the wrong USB driver. On Windows, give its interface 0 the WinUSB driver, \
             as with Zadig (https://zadig.akeo.ie)",
        ),
        _ => anyhow!(error).context(format!("cannot open the probe {info}")),
    })
}

fn io_error_kind(error: &(dyn Error + 'static)) -> Option<io::ErrorKind> {
    let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
    kind.or_else(|| io_error_kind(error.source()?))
}

fn udev_advice(info: &DebugProbeInfo) -> String {
    let (vendor, product) = (info.vendor_id, info.product_id);
    format!(
        "no permission for the probe's USB device. On Linux, put this line in \
         /etc/udev/rules.d/69-probe.rules, run `sudo udevadm control --reload`, and plug the probe in again:\n  \
         SUBSYSTEM==\"usb\", ATTRS{{idVendor}}==\"{vendor:04x}\", ATTRS{{idProduct}}==\"{product:04x}\", \
         MODE=\"660\", GROUP=\"plugdev\", TAG+=\"uaccess\""
    )
}
