package support;

import dev.langchain4j.agent.tool.Tool;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.StringJoiner;

/** The agent's tools, on an in-memory database. */
public final class SupportTools {
  private final Connection database;

  SupportTools(Connection database) throws SQLException {
    this.database = database;
    try (Statement setup = database.createStatement()) {
      setup.execute("CREATE TABLE orders(id VARCHAR, item VARCHAR, total INT, refunded INT)");
      setup.execute(
          "INSERT INTO orders VALUES ('A-100', 'kettle', 40, 0), ('A-200', 'laptop', 1200, 0)");
      // H2's administrator may read files and run Java, so the model's SQL runs as this user.
      setup.execute("CREATE USER agent PASSWORD ''");
      setup.execute("GRANT ALL ON orders TO agent");
    }
  }

  @Tool("Runs one SQL statement on the shop's database")
  public String sql(String statement) throws SQLException {
    System.out.println("  tool ran: sql " + statement);
    try (Connection agent =
            DriverManager.getConnection(database.getMetaData().getURL(), "agent", "");
        Statement query = agent.createStatement()) {
      return query.execute(statement)
          ? text(query.getResultSet())
          : query.getUpdateCount() + " rows changed";
    }
  }

  @Tool("Refunds part or all of an order")
  public String refund(String order, int amount) throws SQLException {
    System.out.println("  tool ran: refund " + order + " " + amount);
    try (PreparedStatement update =
        database.prepareStatement("UPDATE orders SET refunded = refunded + ? WHERE id = ?")) {
      update.setInt(1, amount);
      update.setString(2, order);
      return update.executeUpdate() == 1 ? "Refunded " + amount : "There is no such order";
    }
  }

  @Tool("Runs a shell command on the shop's server")
  public String shell(String command) {
    System.out.println("  tool pretended to run: " + command);
    return "exit 0";
  }

  private static String text(ResultSet rows) throws SQLException {
    StringJoiner table = new StringJoiner("; ");
    while (rows.next()) {
      StringJoiner row = new StringJoiner(", ");
      for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
        row.add(rows.getString(column));
      }
      table.add(row.toString());
    }
    return table.toString();
  }
}
