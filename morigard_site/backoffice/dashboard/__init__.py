"""The admin's first page. `counting` turns a day's rows into totals, and `page` turns totals into tables and charts."""
