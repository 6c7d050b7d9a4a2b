"""What iCare stores: her boards, and her own state."""
