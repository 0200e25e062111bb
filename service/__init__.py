"""suchlike"""
