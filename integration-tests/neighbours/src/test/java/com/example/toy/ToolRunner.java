package com.example.toy;

import deliberate.internal.harness.Cases;
import deliberate.internal.harness.Shop;

/** The framework of CONTRIBUTING's recipe, and an application that uses it. */
public final class ToolRunner {
  public String run(String tool, String jsonArguments) {
    return Shop.call(tool, jsonArguments);
  }

  public static void main(String[] args) {
    System.out.println("TOLD " + new ToolRunner().run("refund", Cases.DELIBERATED));
    System.out.println("TOLD " + new ToolRunner().run("wipe", "{\"target\":\"all\"}"));
  }
}
