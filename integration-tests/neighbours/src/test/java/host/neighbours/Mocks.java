package host.neighbours;

import deliberate.api.PolicyDeniedException;
import host.neighbours.Assistants.Tools;
import org.mockito.Mockito;

/** Mockito rewrites the class of what it mocks, after the agent has. */
public final class Mocks {
  private Mocks() {}

  public static void main(String[] args) {
    wipe("real", new Tools());
    wipe("spy", Mockito.spy(new Tools()));
    wipe("mock", Mockito.mock(Tools.class, call -> "stubbed"));
    wipe("real", new Tools());
  }

  private static void wipe(String kind, Tools tools) {
    try {
      System.out.println(kind + ": " + tools.wipe("all"));
    } catch (PolicyDeniedException e) {
      System.out.println(kind + ": denied");
    }
  }
}
