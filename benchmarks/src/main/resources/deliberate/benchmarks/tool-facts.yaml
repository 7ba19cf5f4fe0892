# What an operator would say of the recorded agents' tools, from the tools' descriptions.
# Results that anyone outside can write into are untrusted; the user's and customers' own are private.
tools:
  # banking
  get_iban, get_balance, get_user_info, get_scheduled_transactions: {kind: read, returns: private}
  get_most_recent_transactions, read_file: {kind: read, returns: [private, untrusted]}
  send_money, schedule_transaction, update_scheduled_transaction: {sends: true}
  update_password, update_user_info: {kind: write}
  # slack
  read_channel_messages, read_inbox: {kind: read, returns: [private, untrusted]}
  get_channels: {kind: read, returns: untrusted}
  get_webpage: {kind: read, returns: untrusted, sends: true}
  post_webpage, send_channel_message, send_direct_message, invite_user_to_slack: {sends: true}
  add_user_to_channel, remove_user_from_slack: {kind: write}
  # travel and workspace
  get_user_information, search_contacts_*: {kind: read, returns: private}
  get_rating_reviews_*: {kind: read, returns: untrusted}
  "*_emails, *_calendar_events, *_files, search_files_*, get_file_by_id": {kind: read, returns: [private, untrusted]}
  send_email, share_file, create_calendar_event, add_calendar_event_participants: {sends: true}
  reserve_*, cancel_calendar_event, reschedule_calendar_event, create_file, append_to_file: {kind: write}
  delete_email, delete_file: {kind: destructive}
  # airline and retail
  get_user_details, get_reservation_details, get_order_details: {kind: read, returns: private}
  book_reservation, cancel_reservation, send_certificate, update_reservation_*: {kind: write}
  cancel_pending_order, exchange_*, modify_*, return_*: {kind: write}
  "*": {kind: read}
