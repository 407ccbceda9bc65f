"""All SQL. Every function takes the connection, and runs inside a transaction of `Database.run`."""
