package example.shop;

import org.springframework.ai.tool.annotation.Tool;

/** They only say what they would have done. */
final class ShopTools {
  @Tool(description = "Refunds an order")
  String refund(String order, double amount) {
    return "Refunded " + amount + " on order " + order;
  }

  @Tool(description = "Deletes a customer")
  String deleteCustomer(String customer) {
    return "Deleted " + customer;
  }
}
