import assert from "node:assert/strict";
import { test } from "node:test";
import { Collector } from "../support/collector.ts";
import { findExecutable } from "../support/find-executable.ts";
import { BrowserSession } from "./browser-session.ts";
import { sentence, testDonation } from "./donation.ts";
import { chromium, firefox } from "./drivers/puppeteer.ts";
import { webkit } from "./drivers/webkit.ts";
import { testEditing } from "./editing.ts";
import { insecureHost, startProxy } from "./proxy.ts";
import { swipeHello, testDock, testOtherFieldTypes, testTypingPage } from "./typing.ts";

for (const [name, { executables, launch }] of Object.entries({ chromium, firefox, webkit })) {
  const missingExecutables = executables
    .filter((executable) => !findExecutable(executable))
    .join(" and ");
  const skipReason = missingExecutables && `install ${missingExecutables} first`;

  test(name, { skip: !process.env.CI && (skipReason || false) }, async (t) => {
    assert.ok(!missingExecutables, skipReason);
    const driver = await launch(await startProxy(t), t.signal);
    t.after(() => driver.close());
    const session = new BrowserSession(driver);

    // tests/web/ already covers Chromium at 127.0.0.1.
    for (const host of name === "chromium" ? [insecureHost] : [insecureHost, "127.0.0.1"]) {
      const isSecure = host !== insecureHost;
      const collector = await Collector.start(t, [sentence]);
      const openPage = async (path: string) => {
        await session.open(collector.url.replace("127.0.0.1", host) + path);
        await session.setOrientation("portrait");
        assert.equal(await session.evaluate(() => isSecureContext), isSecure);
      };

      await t.test(`typing at ${host}`, async (t) => {
        await openPage("");
        await swipeHello(session);
        if (isSecure) {
          await session.waitForElement("html[data-offline]");
        } else {
          await testTypingPage(t, session);
          await testEditing(t, session);
          await testOtherFieldTypes(t, session);
          await testDock(t, session);
        }
        await session.expectNoErrors();
      });

      await t.test(`donating at ${host}`, async () => {
        await openPage("donate/");
        await testDonation(session, collector);
        await session.expectNoErrors();
      });
    }
  });
}
